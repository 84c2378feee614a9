from support.guarded import open_socket
from support.processes import Service


def test_a_client_that_closes_its_socket_amid_replies_is_no_error_in_the_log(tmp_path):
    with Service(tmp_path) as service:
        for _ in range(30):
            with open_socket(service, options={"max_queue": None}) as socket:
                for name in range(20):
                    socket.send("{ __schema { types { name } } }", name=str(name))
                assert socket.receive()["type"] == "next"
    assert "Traceback" not in service.output
