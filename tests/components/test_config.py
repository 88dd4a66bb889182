import pytest

from components.config import VARIABLES, config


@pytest.fixture(autouse=True)
def no_settings(monkeypatch):
    for name in VARIABLES:
        monkeypatch.delenv(name, raising=False)


def test_defaults_are_the_documented_limits():
    settings = config()
    assert (settings.max_side, settings.max_geometry_states) == (128, 2601)
    assert (settings.max_upload_bytes, settings.url_prefix) == (1_000_000, "/")
    assert settings.cache_dir.is_absolute() and "cogeo" in settings.cache_dir.parts


def test_a_host_can_lower_a_limit(monkeypatch):
    monkeypatch.setenv("COGEO_MAX_GEOMETRY_STATES", "400")
    assert config().max_geometry_states == 400


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("COGEO_MAX_SIDE", "129"),
        ("COGEO_MAX_GEOMETRY_STATES", "2602"),
        ("COGEO_MAX_UPLOAD_BYTES", "1000001"),
        ("COGEO_HEAVY_QUEUE", "0"),
        ("COGEO_CACHE_MB", "lots"),
        ("COGEO_CACHE_MB", "-1"),
        ("COGEO_URL_PREFIX", "/a b/"),
        ("COGEO_URL_PREFIX", "/../"),
    ],
)
def test_a_bad_setting_is_named(monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(ValueError, match=name) as error:
        config()
    assert value in str(error.value)


@pytest.mark.parametrize(
    ("given", "prefix"), [("", "/"), ("/", "/"), ("x", "/x/"), ("/x", "/x/"), ("a/b/", "/a/b/")]
)
def test_the_prefix_has_a_slash_at_each_end(monkeypatch, given, prefix):
    monkeypatch.setenv("COGEO_URL_PREFIX", given)
    assert config().url_prefix == prefix
