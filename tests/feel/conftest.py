from tests.client.desk import desk, launched, open_desk, screen  # noqa: F401
