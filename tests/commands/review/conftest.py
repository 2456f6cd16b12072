from threading import Thread

import pytest
from projects import project as project

from req2uml.commands.review.server import Server
from req2uml.commands.review.session import Session
from req2uml.options import Options


@pytest.fixture
def session(project):
    return Session([project.backlog], Options(output=project.folder))


@pytest.fixture
def serve():
    servers = []

    def started(session):
        servers.append(Server(session))
        Thread(target=servers[-1].serve, daemon=True).start()
        return servers[-1]

    yield started
    for server in servers:
        server.stop()
