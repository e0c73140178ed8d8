from scripts.clientgen import CLIENT, generate


def modules(package):
    return {file.name: file.read_text("utf-8") for file in package.glob("*.py")}


def test_the_generated_code_is_up_to_date(tmp_path):
    """If this fails, run scripts/client."""
    generate(tmp_path)
    assert modules(tmp_path / "_sync")
    for package in tmp_path.iterdir():
        assert modules(CLIENT / package.name) == modules(package)
