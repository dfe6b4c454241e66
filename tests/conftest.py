"""Where CI=true, a skipped test fails: a missing browser or an uncompiled kernel must not pass for success."""

import codecs
import locale
import os

import pytest
from systems import NOT_ON_THIS_SYSTEM

pytest_plugins = ["browser_fixtures"]
_MAY_BE_SKIPPED = ("other people's files", NOT_ON_THIS_SYSTEM)
_BROWSER_FIXTURES = {"chromium", "firefox", "webkit", "built_site"}

# Each worker has one core, on which NumPy's own threads would only wait for each other.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def pytest_configure(config):
    config.addinivalue_line("markers", "browser: needs a browser or the built site; set by the fixtures that it uses")
    if codecs.lookup(locale.getpreferredencoding(False)).name != "utf-8":
        raise pytest.UsageError("the tests read and write their own files as UTF-8; set PYTHONUTF8=1")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if _BROWSER_FIXTURES.intersection(item.fixturenames):
            item.add_marker("browser")


@pytest.fixture(autouse=True, scope="session")
def _own_environment(tmp_path_factory):
    """No test may lean on what an earlier run has proven, or write into the user's cache.

    The commands that tests start get the system's own encoding, as a user's do.
    """
    cache = str(tmp_path_factory.mktemp("cache"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", cache)
        patch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", cache)
        patch.delenv("PYTHONUTF8", raising=False)
        yield


def _strict(report):
    is_skipped = report.skipped and not hasattr(report, "wasxfail")
    if is_skipped and os.environ.get("CI") == "true":
        reason = report.longrepr[2]
        if not any(excuse in reason for excuse in _MAY_BE_SKIPPED):
            report.outcome, report.longrepr = "failed", f"CI must run every test. {reason}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _strict((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _strict((yield))
