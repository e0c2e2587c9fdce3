import pytest

from tests.helpers import gyokan, write
from tests.servers.processes import RasaServer, rasa


@pytest.fixture(scope="session")
def shop_folder(tmp_path_factory):
    """bot_project, after a real `rasa train`."""
    folder = tmp_path_factory.mktemp("shop")
    gyokan("init", folder)
    for name in ("knowledge", "training"):
        write(folder / name / "notes.txt", "A bot's own folder must not hide the package of that name.")
    write(folder / "endpoints.yml", (folder / "endpoints.yml").read_text() + "  timeout: 120\n")
    write(folder / "everything.yml", "rest:\nrasa_components.InspectorChannel:\nrasa_components.MetricsChannel:\n")
    rasa(folder, "train", "--fixed-model-name", "shop")
    return folder


@pytest.fixture(scope="session")
def shop(shop_folder):
    with RasaServer(shop_folder, "--credentials", "everything.yml") as server:
        yield server
