import gzip
from io import BytesIO

import pytest

from karaka.corpora.rolesets import Role, Roleset
from karaka.records import ReadOptions, WriteOptions, read_stream, write_stream

POSTS = "\ufeffid,text,likes\r\na,Mira called Zoë 🎉,4\r\nb,=1+1,5\r\n".encode()


@pytest.fixture
def finish(wait_until):
    def upload(client, data, name="posts.csv", **options):
        job = client.post("/jobs", params={"name": name, **options}, content=data).json()
        path = f"/jobs/{job['id']}"
        wait_until(lambda: client.get(path).json()["state"] != "running")
        return path, client.get(path).json()

    return upload


@pytest.mark.parametrize("format", ["csv", "jsonl"])
def test_the_download_is_what_the_library_writes(client, finish, labeler, format):
    path, status = finish(client, POSTS, "crème.csv", keep="likes")
    assert [status[key] for key in ("state", "records", "events", "fraction")] == ["done", 2, 1, 1]
    expected = BytesIO()
    records = read_stream(BytesIO(POSTS), "crème.csv", ReadOptions(keep=("likes",)))
    write_stream(labeler.pipe(records), expected, format, WriteOptions(keep=("likes",)))
    response = client.get(f"{path}/results", params={"format": format})
    assert response.content == expected.getvalue()
    assert response.headers["Content-Disposition"].endswith(f"cr%C3%A8me-events.{format}")


def test_every_offered_format_downloads(client, finish):
    path, _ = finish(client, POSTS)
    for format in client.get("/health").json()["formats"]:
        assert client.get(f"{path}/results", params={"format": format}).status_code == 200
    assert "unknown format" in client.get(f"{path}/results?format=doc").json()["detail"]


def test_a_workbook_is_read(client, finish):
    openpyxl = pytest.importorskip("openpyxl")
    workbook, data = openpyxl.Workbook(), BytesIO()
    for row in (["text"], ["Mira called Tom"]):
        workbook.active.append(row)
    workbook.save(data)
    assert finish(client, data.getvalue(), "posts.xlsx")[1]["events"] == 1


def test_pages_hold_every_record_once(client, finish):
    data = gzip.compress("".join(f"Mira called Tom{n}\n" for n in range(120)).encode())
    path, status = finish(client, data, "posts.txt.gz")
    pages = [client.get(f"{path}/view", params={"page": page}) for page in (1, 2, 3, 4)]
    assert status["pages"] == 3
    assert [page.text.count("<article") for page in pages] == [50, 50, 20, 0]
    assert "Tom119" in pages[2].text and pages[3].status_code == 404


def test_the_view_names_roles(serve, finish):
    client = serve(
        rolesets={"call.01": Roleset("call.01", "", (), {"ARG0": Role("PAG", "caller")})}
    )
    path, _ = finish(client, POSTS)
    assert ">caller<" in client.get(f"{path}/view").text


def test_a_bad_record_is_counted_and_named(client, finish):
    path, status = finish(client, b"Mira called Tom\ncaf\xe9\n", "posts.txt")
    assert (status["state"], status["records"], status["errors"]) == ("done", 2, 1)
    assert status["first_error"].startswith("posts.txt, line 2: not valid utf-8")
    assert "with `encoding`" in client.get(f"{path}/view").text


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.csv", b"x,y\n1,2\n", "name one with `text_column`"),
        ("a.pdf", b"%PDF", "not a known kind of file"),
        ("a.txt", b"", "holds no records"),
        ("a.txt", b"explode", "the server's log says why"),
    ],
)
def test_a_failed_job_says_why_and_gives_no_partial_table(client, finish, name, data, cause):
    path, status = finish(client, data, name)
    assert status["state"] == "failed" and cause in status["detail"]
    assert client.get(f"{path}/results").status_code == 409


def test_a_form_is_not_mistaken_for_the_file(client):
    response = client.post("/jobs?name=a.txt", files={"file": b"Mira called Tom"})
    assert response.json() == {"detail": "send the file itself as the body, not a form"}


def test_a_compressed_upload_cannot_fill_the_disk(serve, finish):
    _, status = finish(serve(upload_bytes=500), gzip.compress(b"a\n" * 100_000), "a.txt.gz")
    assert "results are too large" in status["detail"]


def test_running_jobs_are_limited_and_deleting_one_stops_it(serve, model, wait_until):
    client = serve(running_jobs=1)
    model.may_answer.clear()
    lines = "".join(f"line{number}\n" for number in range(20_000))
    path = f"/jobs/{client.post('/jobs?name=a.txt', content=lines).json()['id']}"
    wait_until(model.entered.is_set)
    assert client.post("/jobs?name=b.txt", content="b").status_code == 503
    assert client.get(f"{path}/results").status_code == 409
    assert client.delete(path).status_code == 204
    assert client.get(path).status_code == 404
    model.may_answer.set()
    wait_until(lambda: client.post("/jobs?name=b.txt", content="b").status_code == 202)
    assert sum(map(len, model.batches)) < 1000


def test_the_job_unused_for_longest_makes_room(serve, finish):
    client = serve(kept_jobs=2)
    first, second = (finish(client, POSTS)[0] for _ in range(2))
    client.get(first)
    third, _ = finish(client, POSTS)
    assert [client.get(path).status_code for path in (first, second, third)] == [200, 404, 200]
