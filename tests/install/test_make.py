import tomllib

import pytest

import make


@pytest.fixture
def commands(tmp_path, monkeypatch):
    ran = []

    def run(command, **options):
        ran.append(" ".join(map(str, command)).replace("\\", "/"))
        make.VENV.mkdir(exist_ok=True)

    monkeypatch.setattr(make, "VENV", tmp_path / ".venv")
    monkeypatch.setattr(make, "WINDOWS", True)
    monkeypatch.setattr(make, "_loads", lambda library: True)
    monkeypatch.setattr("subprocess.run", run)
    monkeypatch.setattr("sys.argv", ["make.py", "run"])
    return ran


def test_one_command_sets_up_once_and_runs(commands):
    make.main()
    assert any("pip install" in command for command in commands)
    commands.clear()
    make.main()
    assert commands == [f"{make.VENV.as_posix()}/Scripts/authorship app"]


def test_a_python_that_is_too_new_is_named_before_anything_is_installed(commands, monkeypatch):
    monkeypatch.setattr(make, "NEWEST", "3.10")
    with pytest.raises(SystemExit, match=r"latest/python3\.10/ and then type: py -3\.10 make\.py run"):
        make.main()
    assert not commands


def test_a_missing_runtime_is_named(commands, monkeypatch):
    monkeypatch.setattr(make, "_loads", lambda library: False)
    with pytest.raises(SystemExit, match=r"Visual C\+\+ runtime"):
        make.main()


def test_it_and_the_install_page_name_the_supported_pythons():
    allowed = tomllib.loads((make.ROOT / "pyproject.toml").read_text())["project"]["requires-python"]
    assert allowed == f">={make.OLDEST},<3.{int(make.NEWEST[2:]) + 1}"
    assert f"latest/python{make.NEWEST}/" in (make.ROOT / "docs" / "install.md").read_text(encoding="utf-8")
