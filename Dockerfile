FROM python:3.13-slim

ENV PYTHONUNBUFFERED=1 \
    COGEO_CACHE_DIR=/var/cache/cogeo \
    COGEO_QUICK_WORKERS=1 \
    COGEO_HEAVY_WORKERS=1 \
    WEB_CONCURRENCY=2

WORKDIR /opt/cogeo
COPY requirements.txt .
RUN pip install --no-cache-dir --requirement requirements.txt
COPY . .
RUN pip install --no-cache-dir --no-deps . \
    && useradd --create-home --uid 10001 cogeo \
    && install --directory --owner cogeo --mode 700 "$COGEO_CACHE_DIR"

USER 10001
WORKDIR /home/cogeo
EXPOSE 8050

HEALTHCHECK --interval=30s --timeout=5s --start-period=20s CMD ["python", "-c", \
    "from urllib.request import urlopen; from cogeo_app.components.config import config; urlopen(f'http://127.0.0.1:8050{config().url_prefix}health', timeout=4)"]

# WEB_CONCURRENCY is the number of server processes. A link with drawn walls needs the long line,
# and the default keep-alive of 2 s drops connections just as a user makes the next change.
CMD ["gunicorn", "cogeo_app.app:server", "--bind", "0.0.0.0:8050", "--threads", "48", \
    "--keep-alive", "75", "--limit-request-line", "8190"]
