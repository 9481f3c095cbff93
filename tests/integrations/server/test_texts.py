import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from karaka import Document

JSON = {"Content-Type": "application/json"}


def test_one_text_gives_the_librarys_result(client, labeler):
    text = "🚒👩‍🚒 Mira called Tom. He waited outside."
    result = client.post("/label", json={"text": text, "id": 7}).json()
    assert Document.from_dict(result).sentences == labeler(text).sentences
    assert result["id"] == "7"
    who = result["sentences"][0]["frames"][0]["arguments"][0]
    assert text[who["start"] : who["end"]] == "Mira"


def test_words_stay_one_sentence(client):
    record = {"words": ["Mira", "called", "Tom", ".", "Hi"], "predicates": [1]}
    (sentence,) = client.post("/label", json=record).json()["sentences"]
    assert (len(sentence["words"]), sentence["predicates"]) == (5, [1])


def test_a_bad_text_spoils_only_its_own_place_in_a_batch(client):
    texts = ["Mira called Tom", "cut \ud83d", {"id": "x", "text": ""}, {}, {"text": "\udc80"}]
    response = client.post("/label/batch", content=json.dumps({"texts": texts}), headers=JSON)
    documents = response.json()["documents"]
    assert [(doc["id"], doc.get("error")) for doc in documents] == [
        ("1", None),
        ("2", "the text has a lone surrogate at character 4"),
        ("x", None),
        ("4", "give either text or words"),
        ("5", "the text has a lone surrogate at character 0"),
    ]


def test_an_empty_batch(client):
    assert client.post("/label/batch", json={"texts": []}).json() == {"documents": []}


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("/label", '{"text": ', "not valid JSON"),
        ("/label", "", "the body: Field required"),
        ("/label", '{"text": 3}', "text: Input should be a valid string"),
        ("/label", "{}", "either text or words"),
        ("/label", '{"texts": ["a"]}', "/label/batch"),
        ("/label", '{"text": "\\ud800"}', "lone surrogate"),
        ("/label", '{"\\ud800": 1}', "unicode"),
        ("/label", '{"words": ["a"], "predicates": [4]}', "not an index into 1 words"),
        ("/label", '{"text": "a", "predicates": [0]}', "give words"),
        ("/label/batch", '{"texts": "a"}', "texts: Input should be a valid list"),
        ("/label/batch", '{"texts": ["a", {"text": 1}]}', "texts.1.text: Input should be"),
    ],
)
def test_a_bad_request_gets_one_line(client, path, body, cause):
    response = client.post(path, content=body, headers=JSON)
    assert response.status_code == 422
    assert cause in response.json()["detail"]


def test_a_missing_content_type_is_named(client):
    response = client.post("/label", data={"text": "Mira called Tom"})
    assert "Content-Type: application/json" in response.json()["detail"]


def test_openapi_describes_every_field_of_a_result(client):
    from karaka.integrations.server import schemas

    result = client.post("/label", json={"text": "Mira called Tom"}).json()
    described = schemas.Document.model_validate(result)
    assert described.model_dump(mode="json", exclude_unset=True) == result
    assert {"/label", "/label/batch", "/health"} < set(client.get("/openapi.json").json()["paths"])


def test_concurrent_clients_each_get_their_own_answers(client):
    def ask(number):
        names = [f"Client{number}x{index}" for index in range(number % 4 + 1)]
        response = client.post("/label/batch", json={"texts": [f"{n} called Tom" for n in names]})
        documents = map(Document.from_dict, response.json()["documents"])
        return names == [doc.events[0].who[0].text for doc in documents]

    with ThreadPoolExecutor(32) as pool:
        assert all(pool.map(ask, range(160)))


@pytest.fixture
def queue_up(model, wait_until):
    """Hold the model at the first request, and send the others, in order, to wait behind it."""
    with ThreadPoolExecutor(8) as pool:

        def send(client, *requests):
            model.may_answer.clear()
            answers = []
            for texts in requests:
                answers.append(pool.submit(client.post, "/label/batch", json={"texts": texts}))
                wait_until(lambda: client.get("/health").json()["queued"] == len(answers))
                wait_until(model.entered.is_set)
            return answers

        yield send
        model.may_answer.set()


def test_waiting_requests_share_a_batch(client, model, queue_up):
    answers = queue_up(client, ["a"], ["b"], ["c"], ["d"])
    model.may_answer.set()
    assert [answer.result().json()["documents"][0]["text"] for answer in answers] == list("abcd")
    assert model.batches == [[["a"]], [["b"], ["c"], ["d"]]]


def test_a_small_request_does_not_wait_for_all_of_a_large_one(client, model, queue_up):
    texts = [f"text{number}" for number in range(2000)]
    large, _ = queue_up(client, texts, ["small"])
    model.may_answer.set()
    assert [doc["text"] for doc in large.result().json()["documents"]] == texts
    order = [words[0] for batch in model.batches for words in batch]
    assert order.index("small") < order.index("text1000")


def test_a_full_queue_answers_503_and_recovers(serve, model, queue_up):
    client = serve(queue=2)
    answers = queue_up(client, ["a"], ["b"])
    refused = client.post("/label", json={"text": "c"})
    assert (refused.status_code, refused.headers["Retry-After"]) == (503, "1")
    assert "queue of 2 requests is full" in refused.json()["detail"]
    model.may_answer.set()
    assert [answer.result().status_code for answer in answers] == [200, 200]
    assert client.post("/label", json={"text": "c"}).status_code == 200


def test_a_failure_reaches_only_the_request_that_caused_it(client, model, queue_up):
    answers = queue_up(client, ["a"], ["b"], ["explode"], ["c"])
    model.may_answer.set()
    assert [answer.result().status_code for answer in answers] == [200, 200, 500, 200]
    assert "the server's log says why" in answers[2].result().json()["detail"]


def test_a_client_that_leaves_frees_its_place(client, model, queue_up, wait_until):
    from httpx2 import ReadTimeout

    queue_up(client, ["a"])
    with pytest.raises(ReadTimeout):
        client.post("/label", json={"text": "gone"}, timeout=0.3)
    wait_until(lambda: client.get("/health").json()["queued"] == 1)
    model.may_answer.set()
    assert client.post("/label", json={"text": "b"}).status_code == 200
    assert model.batches == [[["a"]], [["b"]]]
