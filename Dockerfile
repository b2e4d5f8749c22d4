FROM python:3.11-slim AS build
RUN python -m venv /opt/casino
COPY requirements.txt /source/
RUN /opt/casino/bin/pip install --no-cache-dir -r /source/requirements.txt
COPY . /source
RUN /opt/casino/bin/pip install --no-cache-dir --no-deps /source

FROM python:3.11-slim
RUN useradd --uid 10001 --home-dir /var/lib/casino casino && install -d -o casino -m 700 /var/lib/casino
COPY --from=build /opt/casino /opt/casino
ENV PATH=/opt/casino/bin:$PATH CASINO_HOME=/var/lib/casino
USER 10001
WORKDIR /var/lib/casino
VOLUME /var/lib/casino
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=8s --start-period=60s \
    CMD ["python", "-c", "from urllib.request import urlopen; urlopen('http://127.0.0.1:8000/healthz', timeout=6)"]
CMD ["casino", "serve", "--host", "0.0.0.0"]
