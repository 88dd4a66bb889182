import argparse
import socket

from components.cli import serve


def run(*words):
    parser = argparse.ArgumentParser()
    serve.add_arguments(parser)
    return serve.run(parser.parse_args(["--no-browser", *words]))


def test_a_port_in_use_gets_one_line(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert run("--port", str(port)) == 2
    assert capsys.readouterr().err == f"cogeo: port {port} is in use; choose another with --port\n"


def test_a_port_out_of_range_is_named(capsys):
    assert run("--port", "70000") == 2
    assert "--port must be from 0 to 65535, not 70000" in capsys.readouterr().err


def test_a_bad_setting_is_named_before_anything_starts(capsys, monkeypatch):
    monkeypatch.setenv("COGEO_MAX_SIDE", "500")
    assert run("--port", "0") == 2
    assert "COGEO_MAX_SIDE" in capsys.readouterr().err
