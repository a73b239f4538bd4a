"""What a whole process leaves behind when it is interrupted, loses a worker or runs out of room."""

import json
import os
import signal
import subprocess
import sys
import time

import psutil
import pytest

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="uses POSIX signals and limits")


@pytest.fixture(scope="module")
def large(tmp_path_factory, corpora):
    path = tmp_path_factory.mktemp("large") / "large.jsonl"
    path.write_bytes((corpora / "ja-articles.jsonl").read_bytes() * 400)
    return path


@pytest.fixture
def start(large, tmp_path):
    (tmp_path / "tmp").mkdir()

    def started(*options, **popen):
        command = [sys.executable, "-m", "cjk_tfidf", "keywords", large, "--jobs", "2", *options]
        environment = os.environ | {"TMPDIR": str(tmp_path / "tmp")}
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        return subprocess.Popen(command, env=environment, encoding="utf-8", start_new_session=True, **pipes, **popen)

    yield started
    wait_until(lambda: not any((tmp_path / "tmp").iterdir()))


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return result


def workers_of(process):
    def workers():  # each has a thread that watches its parent, as loky's helper process has not
        return [child for child in psutil.Process(process.pid).children() if child.num_threads() > 1]

    wait_until(lambda: len(workers()) == 2)
    time.sleep(0.2)
    return workers()


def gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@linux_only
@pytest.mark.parametrize(("send", "name", "status"), [("killpg", "SIGINT", 130), ("kill", "SIGTERM", 143)])
def test_a_signal_ends_the_run_quietly_and_leaves_nothing(start, tmp_path, send, name, status):
    process = start("-o", tmp_path / "out.csv")
    workers = workers_of(process)
    getattr(os, send)(process.pid, getattr(signal, name))
    assert (*process.communicate(timeout=60), process.returncode) == ("", "", status)
    wait_until(lambda: all(map(gone, workers)))
    assert [path.name for path in tmp_path.iterdir()] == ["tmp"]


def test_workers_of_a_killed_run_end_and_clear_its_folder(start):
    process = start()
    workers = workers_of(process)
    process.kill()
    wait_until(lambda: all(map(gone, workers)))


def test_a_closed_pipe_ends_the_run_quietly(start):
    process = start("--format", "jsonl", "--rank", "tfidf")
    assert json.loads(process.stdout.readline())["id"] == "ja-01"
    process.stdout.close()
    assert (process.stderr.read(), process.wait(60)) == ("", 0)


def test_a_killed_worker_is_an_error_and_no_result(start, tmp_path):
    process = start("-o", tmp_path / "out.csv")
    workers_of(process)[0].kill()
    assert "A worker process died" in process.communicate(timeout=60)[1]
    assert process.returncode == 1
    assert not (tmp_path / "out.csv").exists()


@linux_only
def test_no_room_for_temporary_files_is_an_error_and_no_result(start):
    import resource

    process = start(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000)))
    out, err = process.communicate(timeout=60)
    assert (out, process.returncode) == ("", 1)
    assert "Can't write temporary files" in err
    assert "Traceback" not in err
