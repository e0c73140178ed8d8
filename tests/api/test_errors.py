import pytest

from tests.kit.server import ok, refusal


def test_an_error_is_a_problem_with_a_stable_code(sqlite_server):
    response = sqlite_server.nobody.get("/v1/nothing")
    assert refusal(response) == (404, "not_found")
    assert set(response.json()) == {"type", "title", "status", "detail", "code"}
    assert refusal(sqlite_server.nobody.put("/v1/games")) == (405, "method_not_allowed")


@pytest.mark.parametrize("route", ["/v1/juduku/sessions", "{url}/actions/answer"])
@pytest.mark.parametrize(
    ("body", "field"),
    [
        (b'{"colour": "red"}', "colour"),
        (b'{"tag": "a\\u0000b"}', "tag"),
        (b'{"tag": "\\ud800"}', "tag"),
        (b'{"\\ud800": 1}', "\\ud800"),
        (b'{"options": {"answer_s": NaN}}', "options.answer_s"),
        (b'{"options": {"answer_s": 1e999}}', "options.answer_s"),
        (b'{"tag": ' + b"9" * 5000 + b"}", "body"),
        (b'{"tag": "\xff"}', "body"),
        (b"{'tag': 1}", "body"),
        (b"[]", "body"),
    ],
)
def test_a_bad_body_is_refused_by_name(server, route, body, field):
    response = server.player().post(route.format(url="/v1/juduku/sessions/any"), content=body)
    assert refusal(response) == (422, "invalid")
    assert field in [error["field"] for error in response.json()["errors"]]


@pytest.mark.parametrize("path", ["/v1/sessions/a%00b", "/v1/players/me/sessions?tag=%00"])
def test_nul_in_a_url_is_refused(server, path):
    assert refusal(server.player().get(path)) == (422, "invalid")


@pytest.mark.parametrize(
    "query", ["after=-1", "after=x", "after=99999999999", "wait=61", "wait=nan"]
)
def test_a_bad_query_is_refused_by_name(sqlite_server, query):
    party = sqlite_server.party()
    answers = [party.host.get(f"{party.url}?{query}")]
    if "after" in query:
        answers.append(
            party.host.post(f"{party.url}/actions/place?{query}", json={"row": 0, "col": 0})
        )
    assert {answer.json()["errors"][0]["field"] for answer in answers} == {query.partition("=")[0]}
    assert party.doc()["view"]["placed"] == 0


@pytest.mark.parametrize("label", ["application/x-www-form-urlencoded", "text/plain"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_json_is_read_however_it_is_labelled_or_saved(sqlite_server, label, encoding):
    body, headers = '{"name": "Zoë"}'.encode(encoding), {"Content-Type": label}
    assert (
        ok(sqlite_server.nobody.post("/v1/players", content=body, headers=headers))["name"] == "Zoë"
    )


@pytest.mark.parametrize(
    ("asked", "status", "meant"),
    [
        ("POST /v1/players/", 404, "POST /v1/players?"),
        ("POST /v1/sessions", 405, "POST /v1/juduku/sessions"),
        ("POST /v1/code-stack/sessions", 404, "POST /v1/codestack/sessions"),
        ("POST /v1/SPEDOH/sessions", 404, "POST /v1/spedoh/sessions?"),
        ("PATCH /v1/sessions/{id}", 405, "PATCH /v1/spedoh/sessions/{id}"),
        ("GET /v1/sessions/{id}/start", 405, "takes only POST"),
        ("GET /v1/sessions/{id}/stream", 404, "GET /v1/spedoh/sessions/{id}/stream"),
        ("POST /v1/spedoh/sessions/{id}/start", 404, "POST /v1/sessions/{id}/start?"),
        ("POST /v1/spedoh/sessions/{id}/actions/put", 404, "/actions/place?"),
        ("POST /", 405, "GET"),
        ("GET /static-offline-docs/nothing", 404, "/docs"),
    ],
)
def test_a_wrong_route_is_told_of_the_right_one(sqlite_server, asked, status, meant):
    method, path = asked.format(id=sqlite_server.party().id).split()
    response = sqlite_server.nobody.request(method, path)
    assert response.status_code == status
    assert meant in response.json()["detail"]


def test_a_wrong_method_is_told_of_all_the_right_ones(sqlite_server):
    assert sqlite_server.nobody.put("/v1/decks").headers["allow"] == "GET, HEAD, POST"


def test_an_option_outside_options_is_told_where_it_belongs(sqlite_server):
    response = sqlite_server.player().post("/v1/spedoh/sessions", json={"clock_s": 5})
    assert refusal(response) == (422, "invalid")
    assert "`options`" in response.json()["detail"]


def test_a_route_that_takes_no_body_refuses_one(sqlite_server):
    party = sqlite_server.party(start=False)
    response = party.host.post(f"{party.shared}/start", json={"seed": "mine"})
    assert response.json()["errors"][0]["field"] == "seed"
    assert ok(party.host.post(f"{party.shared}/start", json={}))["status"] == "playing"
