FROM python:3.11-slim-bookworm

COPY requirements.txt /source/
RUN pip install --no-cache-dir -r /source/requirements.txt
COPY . /source
RUN pip install --no-cache-dir --no-deps /source && rm -r /source

# A new volume takes its owner and mode from the folder that it is mounted on.
RUN useradd --uid 50000 --create-home footpath \
    && install -d -o footpath -m 700 /var/lib/footpath /var/lib/footpath-secrets
USER footpath
WORKDIR /var/lib/footpath
ENV FOOTPATH_HOME=/var/lib/footpath NUMBA_CACHE_DIR=/var/lib/footpath/cache
ENTRYPOINT ["python", "-m", "footpath.orchestration.container"]
