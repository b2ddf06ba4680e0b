# docker build -t timeglas .
# docker run -p 8000:8000 -v timeglas:/data timeglas

# Not slim: a package that has no wheel needs a compiler.
FROM python:3.13-bookworm AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/timeglas \
    && /opt/timeglas/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.13-slim-bookworm
# Debian keeps only a package's latest fix, so a pinned version would soon be gone.
# hadolint ignore=DL3008
RUN apt-get update \
    && apt-get install --yes --no-install-recommends redis-server tini \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 1000 --create-home timeglas \
    && install --directory --owner timeglas --group timeglas --mode 700 /data /backups
COPY --from=build /opt/timeglas /opt/timeglas

ENV PATH=/opt/timeglas/bin:$PATH \
    TIMEGLAS_DATA_DIR=/data \
    TIMEGLAS_HOST=0.0.0.0 \
    TIMEGLAS_PORT=8000
USER 1000
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=15s --timeout=10s --start-period=30s \
    CMD ["python", "-c", "import http.client, os, sys; c = http.client.HTTPConnection('127.0.0.1', int(os.environ['TIMEGLAS_PORT']), timeout=8); c.request('GET', '/healthz'); sys.exit(c.getresponse().status != 200)"]
ENTRYPOINT ["tini", "--", "timeglas"]
CMD ["serve"]
