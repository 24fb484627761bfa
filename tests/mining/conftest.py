import pytest

from sqlapriori.workspace import Workspace


@pytest.fixture
def steps(monkeypatch):
    """The templates that have run, by the last part of their names, with their latest values."""
    seen, render = {}, Workspace.render

    def noting(self, template, /, **values):
        seen[template.rpartition("/")[2]] = values
        return render(self, template, **values)

    monkeypatch.setattr(Workspace, "render", noting)
    return seen
