"""Against a real scheduler and real workers, started on 127.0.0.1."""

import json
import os
import subprocess
import sys
import time
from contextlib import ExitStack

import dask
import pytest
from distributed import Client

import cjk_tfidf
from cjk_tfidf.analyses.keywords.extracting import keyword_results
from cjk_tfidf.engine.job import start
from cjk_tfidf.errors import InputError
from cjk_tfidf.results import Table


class Cluster:
    def __init__(self, folder, stack):
        self.folder, self.stack, self.workers = folder, stack, []
        self._dask("scheduler", "--port", "0", "--scheduler-file", folder / "scheduler.json")
        while not (folder / "scheduler.json").exists() or not (folder / "scheduler.json").read_text():
            time.sleep(0.1)
        self.address = json.loads((folder / "scheduler.json").read_text())["address"]
        self.client = stack.enter_context(Client(self.address, set_as_default=False))

    def _dask(self, *arguments, **environment):
        local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        command = [sys.executable, "-m", "dask", *arguments, *local]
        process = subprocess.Popen(command, cwd=self.folder, env=os.environ | environment, stderr=subprocess.DEVNULL)
        self.stack.callback(process.wait)
        self.stack.callback(process.kill)
        return process

    def add_worker(self, **environment):
        self.workers.append(self._dask("worker", self.address, "--nthreads", "1", "--no-nanny", **environment))

    def wait_for(self, count):
        deadline = time.monotonic() + 120
        while len(self.client.nthreads()) != count:
            assert time.monotonic() < deadline
            time.sleep(0.1)


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with ExitStack() as stack:
        cluster = Cluster(tmp_path_factory.mktemp("cluster"), stack)
        cluster.add_worker()
        cluster.add_worker()
        cluster.wait_for(2)
        yield cluster


@pytest.fixture
def articles(corpora, monkeypatch):
    monkeypatch.setattr("cjk_tfidf.engine.sources.SHARE_BYTES", 3000)
    monkeypatch.setattr("cjk_tfidf.engine.run._FAN_IN", 4)
    monkeypatch.setattr("cjk_tfidf.engine.run._MANY_SHARDS", 4)
    return corpora / "ja-articles.jsonl"


@pytest.mark.parametrize("options", [["--overall"], ["--by", "topic"], ["--rank", "tfidf", "--keep", "topic"]])
def test_keywords_equal_the_local_run(cli, cluster, articles, options):
    command = ["keywords", articles, "--format", "jsonl", *options]
    assert cli(*command, "--scheduler", cluster.address).records == cli(*command).records


def test_workers_write_parts_that_add_up_to_the_local_result(cli, cluster, articles, tmp_path):
    assert cli("keywords", articles, "--scheduler", cluster.address, "--parts", tmp_path / "out").status == 0
    parts = sorted((tmp_path / "out").iterdir())
    assert len(parts) > 2
    assert "".join(part.read_text("utf-8") for part in parts) == cli("keywords", articles, "--format", "jsonl").out
    assert "exists already" in cli("keywords", articles, "--parts", tmp_path / "out").err
    assert cli("keywords", articles, "--text", "nothing", "--parts", tmp_path / "failed").status == 2
    assert [path.name for path in tmp_path.iterdir()] == ["out"]


def test_a_model_equals_the_local_one(cli, cluster, articles, tmp_path):
    assert cli("fit", articles, "-o", tmp_path / "remote", "--scheduler", cluster.address).status == 0
    cli("fit", articles, "-o", tmp_path / "local")
    assert (tmp_path / "remote").read_bytes() == (tmp_path / "local").read_bytes()


def test_the_client_never_opens_the_input(cluster, articles, monkeypatch):
    expected = cjk_tfidf.extract_keywords(articles)
    monkeypatch.delattr("cjk_tfidf.io.read.reading.open_file")
    monkeypatch.delattr("cjk_tfidf.io.read.splitting.open_file")
    assert cjk_tfidf.extract_keywords(articles, client=cluster.client) == expected


def test_bad_input_on_a_worker_is_one_clear_error(cli, cluster, articles, tmp_path):
    (tmp_path / "bad.jsonl").write_bytes(articles.read_bytes() + b"{oops\n")
    outcome = cli("keywords", tmp_path / "bad.jsonl", "--scheduler", cluster.address)
    assert (outcome.status, outcome.out) == (2, "")
    assert "line 31" in outcome.err


def test_a_worker_that_tokenizes_differently_is_refused(cli, cluster, articles):
    cluster.add_worker(KIWI_ARCH_TYPE="none")
    cluster.wait_for(3)
    outcome = cli("keywords", articles, "--scheduler", cluster.address)
    cluster.workers.pop().kill()
    cluster.wait_for(2)
    assert outcome.status == 2
    assert "has kiwi architecture none" in outcome.err


def test_a_worker_that_joins_late_is_checked_too(cluster, articles):
    with start(cjk_tfidf.read(articles), {}, client=cluster.client) as job:
        early = list(cluster.client.nthreads())
        cluster.add_worker(KIWI_ARCH_TYPE="none")
        cluster.wait_for(3)
        late = [worker for worker in cluster.client.nthreads() if worker not in early]
        with dask.annotate(workers=late), pytest.raises(InputError, match="has kiwi architecture none"):
            list(keyword_results(job))
    cluster.workers.pop().kill()
    cluster.wait_for(2)


def test_losing_a_worker_midway_changes_nothing(cluster, articles):
    with start(cjk_tfidf.read(articles), {}, client=cluster.client) as job:
        job.run.on_progress = lambda summary: summary.documents > 15 and cluster.workers[0].kill()
        table = Table.concat(keyword_results(job))
    assert cluster.workers[0].poll() is not None
    assert table.records() == cjk_tfidf.extract_keywords(articles).table.records()
