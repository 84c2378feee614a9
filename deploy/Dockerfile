# From the top of the repository: docker build --file deploy/Dockerfile --tag hexmarch .
FROM python:3.11-slim AS build
WORKDIR /src
COPY LICENSE README.md constraints.txt pyproject.toml ./
COPY openapi/replies.json openapi/
COPY service service
RUN python -m venv --without-pip /opt/hexmarch \
    && pip --python /opt/hexmarch/bin/python install --no-cache-dir --constraint constraints.txt .

FROM python:3.11-slim
COPY --from=build /opt/hexmarch /opt/hexmarch
RUN install -d -o 10001 -g 10001 -m 700 /data
ENV PATH=/opt/hexmarch/bin:$PATH HEXMARCH_HOST=0.0.0.0 HEXMARCH_PORT=8000 HEXMARCH_DATA_DIR=/data
USER 10001:10001
# Used only without Redis.
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --start-period=30s \
    CMD python -c "import urllib.request as web; web.urlopen('http://127.0.0.1:$HEXMARCH_PORT/readyz', timeout=5)"
ENTRYPOINT ["hexmarch"]
CMD ["serve"]
