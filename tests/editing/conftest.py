import pytest


@pytest.fixture
def saved(tmp_path):
    def save(text, name="paper.md"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    return save
