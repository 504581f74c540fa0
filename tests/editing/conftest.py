import pytest
from edited_tables import WORDS


@pytest.fixture
def source(tmp_path):
    (path := tmp_path / "words.tsv").write_text(WORDS, "utf-8")
    return path


@pytest.fixture
def words(lite, source):
    """The command line, with the dataset `words` stored."""
    lite("import", source)
    return lite


@pytest.fixture
def export(words, tmp_path):
    def write(name="a.tsv", *options, of="words"):
        to = name.partition(".")[2] or "cldf"
        words("export", of, "--to", to, "-o", tmp_path / name, *options)
        return tmp_path / name

    return write
