"""Where CI=true, a skipped test fails: a missing browser or an uncompiled kernel must not pass for success."""

import os

import pytest

pytest_plugins = ["browser_fixtures"]
_MAY_BE_SKIPPED = "other people's files"

# Each worker has one core, on which NumPy's own threads would only wait for each other.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


@pytest.fixture(autouse=True, scope="session")
def _own_cache(tmp_path_factory):
    """No test may lean on what an earlier run has proven, or write into the user's cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        yield


def _strict(report):
    is_skipped = report.skipped and not hasattr(report, "wasxfail")
    if is_skipped and os.environ.get("CI") == "true" and _MAY_BE_SKIPPED not in report.longrepr[2]:
        report.outcome, report.longrepr = "failed", f"CI must run every test. {report.longrepr[2]}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _strict((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _strict((yield))
