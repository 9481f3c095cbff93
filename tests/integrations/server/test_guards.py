import pytest

TEXT = {"text": "Mira called Tom"}


@pytest.mark.parametrize(
    ("allowed", "headers", "status"),
    [
        ((), {}, 200),
        ((), {"Host": "localhost:9000", "Origin": "http://localhost:9000"}, 200),
        ((), {"Host": "[::1]:9000"}, 200),
        ((), {"Host": "other.test", "Origin": "http://other.test"}, 403),
        ((), {"Host": "localhost.other.test"}, 403),
        ((), {"Host": "127.0.0.1.other.test"}, 403),
        ((), {"Host": "[broken"}, 403),
        ((), {"Origin": "https://other.test"}, 403),
        ((), {"Origin": "http://localhost:1"}, 403),
        ((), {"Origin": "null"}, 403),
        (("Lab.test:443",), {"Host": "lab.test"}, 200),
        (("lab.test",), {"Origin": "https://lab.test"}, 200),
        (("lab.test",), {"Host": "other.test"}, 403),
        (("*",), {"Host": "lab.test", "Origin": "http://lab.test"}, 200),
        (("*",), {"Host": "lab.test", "Origin": "http://other.test"}, 403),
    ],
)
def test_who_may_call(serve, allowed, headers, status):
    assert serve(allowed).post("/label", json=TEXT, headers=headers).status_code == status


@pytest.mark.parametrize("path", ["/", "/docs", "/static/page.js", "/health"])
def test_every_path_is_guarded(client, path):
    assert client.get(path, headers={"Host": "other.test"}).status_code == 403
    assert "default-src 'self'" in client.get(path).headers["Content-Security-Policy"]


@pytest.mark.parametrize("declared", [True, False])
@pytest.mark.parametrize(("path", "limit"), [("/label", 1000), ("/jobs?name=a.txt", 3000)])
def test_a_body_may_reach_its_limit_but_not_pass_it(serve, path, limit, declared):
    client = serve(body_bytes=1000, upload_bytes=3000)

    def post(size):
        body = b'{"text": "a"}'.ljust(size)
        content = body if declared else iter([body[:500], body[500:]])
        return client.post(path, content=content, headers={"Content-Type": "application/json"})

    refused = post(limit + 1)
    assert refused.status_code == 413
    assert f"over the limit of {limit / 1e6} MB" in refused.json()["detail"]
    assert post(limit).is_success


def test_too_many_texts(serve):
    response = serve(texts=2).post("/label/batch", json={"texts": ["a", "b", "c"]})
    assert response.status_code == 413
    assert response.json() == {"detail": "the request has 3 texts; the limit is 2"}
