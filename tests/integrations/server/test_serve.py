import re
import signal
import subprocess
import sys

import pytest

import karaka


def test_a_taken_port_is_a_clear_error(client, labeler):
    from karaka.integrations.server import Server

    with pytest.raises(karaka.KarakaError, match="choose another --host or --port"):
        Server(labeler, port=client.base_url.port)


def test_the_missing_extra_is_named():
    code = "import sys; sys.modules['fastapi'] = None; from karaka.cli import main; main()"
    result = subprocess.run([sys.executable, "-c", code, "serve"], capture_output=True, text=True)
    assert result.returncode == 1
    assert "'serve' extra" in result.stderr and result.stderr.count("\n") == 1


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_the_command_serves_the_default_model_on_loopback():
    pytest.importorskip("fastapi_offline")
    httpx = pytest.importorskip("httpx2")
    command = [sys.executable, "-m", "karaka", "serve", "--port", "0", "--threads", "1"]
    text = "Crews closed the road at dawn."
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        try:
            url = re.search(r"http://127\.0\.0\.1:\d+", process.stdout.readline().decode())[0]
            response = httpx.post(f"{url}/label", json={"text": text}, timeout=60, trust_env=False)
        finally:
            process.send_signal(signal.SIGINT)
        assert (process.stderr.read(), process.wait()) == (b"", 0)
    assert karaka.Document.from_dict(response.json()).sentences == karaka.load()(text).sentences
