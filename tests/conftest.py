import os
import sys
from pathlib import Path

import pytest
from hypothesis import settings
from project import Project

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=100)
settings.load_profile("seeded")
os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path / "project")
