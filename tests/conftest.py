"""Keeps the tests off the internet and out of the user's cache, and finds the whole data sets."""

import os
import signal
import socket
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("quick", max_examples=50, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")

DEBIAN_FASHION_MNIST = Path("/usr/share/datasets/fashion-mnist")
LOOPBACK = {"localhost", "127.0.0.1", "::1"}


def pytest_configure():
    # A job started with `&` ignores Ctrl-C, and the tests that send it would wait for ever.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    if DEBIAN_FASHION_MNIST.is_dir():
        os.environ.setdefault("FASHION_MNIST_DIR", str(DEBIAN_FASHION_MNIST))
    # A pretrained model is read from where Hugging Face keeps it, and never fetched.
    cache = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"))
    os.environ.setdefault("HF_HOME", str(cache / "huggingface"))
    os.environ["HF_HUB_OFFLINE"] = "1"


def pytest_sessionfinish(session):
    """In CI everything is installed, so a skipped test is one that was lost."""
    if hasattr(session.config, "workerinput"):  # The workers of `-n` report to their parent.
        return
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("CI") == "true" and reporter.stats.get("skipped"):
        reporter.write_line("\nNo test may be skipped when CI=true.", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(scope="session", autouse=True)
def sandbox(tmp_path_factory):
    look_up = socket.getaddrinfo

    def look_up_loopback(host, *arguments, **options):
        if host not in LOOPBACK:
            raise socket.gaierror(socket.EAI_NONAME, f"tests may not reach {host}")
        return look_up(host, *arguments, **options)

    cache = str(tmp_path_factory.mktemp("cache"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(socket, "getaddrinfo", look_up_loopback)
        patch.setenv("no_proxy", "*")  # A proxy on loopback would be a way out.
        patch.setenv("XDG_CACHE_HOME", cache)
        patch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", cache)  # The same, for Windows.
        yield


def data_set(variable, title):
    if not os.environ.get(variable):
        pytest.skip(f"needs the whole of {title}: set {variable} to the folder that holds it")
    return Path(os.environ[variable])


@pytest.fixture(scope="session")
def cifar10_dir():
    return data_set("CIFAR10_DIR", "CIFAR-10")


@pytest.fixture(scope="session")
def fashion_mnist_dir():
    return data_set("FASHION_MNIST_DIR", "Fashion-MNIST")
