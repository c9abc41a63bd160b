import gzip

import boto3
import fsspec
import pytest
from moto.server import ThreadedMotoServer

from tests.logs import line


@pytest.fixture
def bucket(monkeypatch):
    server = ThreadedMotoServer("127.0.0.1", port=0, verbose=False)
    server.start()
    environment = {
        "AWS_ENDPOINT_URL": "http://{}:{}".format(*server.get_host_and_port()),
        "AWS_ACCESS_KEY_ID": "test",
        "AWS_SECRET_ACCESS_KEY": "test",
        "AWS_DEFAULT_REGION": "us-east-1",
        "AWS_EC2_METADATA_DISABLED": "true",
    }
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    yield boto3.resource("s3").create_bucket(Bucket="logs")
    fsspec.get_filesystem_class("s3").clear_instance_cache()
    server.stop()


def test_logs_in_s3(bucket, add_site, load, query, cli):
    bucket.put_object(Key="web/03/02.gz", Body=gzip.compress(f"{line('/a')}\n".encode()))
    bucket.put_object(Key="mail/02.log", Body=f"{line('/other')}\n".encode())
    add_site(logs="s3://logs/web")
    assert load() == ["/a"]
    bucket.put_object(Key="web/03/02.log", Body=f"{line('/a')}\n{line('/b')}\n".encode())
    assert load() == ["/a", "/b"]
    assert query("SELECT file FROM footpath.log_files") == [("s3://logs/web/03/02.log",)]
    assert "Nothing new" in cli("ingest", "site").output
    add_site("globbed", logs="s3://logs/**/*.gz")
    assert load("globbed") == ["/a"]
