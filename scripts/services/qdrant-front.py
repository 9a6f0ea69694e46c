"""Serves Qdrant's engine (Qdrant Edge) over the few REST routes that the adapter calls, for tests without Docker.

Requests are parsed with Qdrant's own models, which refuse unknown fields. It listens on loopback, prints
its URL, and stops when its standard input closes. It shows nothing of sharding, replication or API keys.

Usage: python qdrant-front.py DATA_DIR PORT
"""

import json
import os
import re
import shutil
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib.metadata import version
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import qdrant_edge as edge
from qdrant_client.http import models as rest

MOST_BODY_BYTES = 32 * 2**20
# Each open shard holds files, threads and memory, and a test run makes hundreds.
MOST_OPEN_SHARDS = 16

data_dir = Path(sys.argv[1])
open_shards: dict[str, edge.EdgeShard] = {}
engine_lock = threading.Lock()


class Refusal(Exception):
    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


def keep_open(name: str, shard: edge.EdgeShard) -> edge.EdgeShard:
    open_shards[name] = shard
    if len(open_shards) > MOST_OPEN_SHARDS:
        open_shards.pop(next(iter(open_shards))).close()
    return shard


def shard_of(name: str) -> edge.EdgeShard:
    if not (data_dir / name).exists():
        raise Refusal(404, f"Not found: Collection `{name}` doesn't exist!")
    return keep_open(name, open_shards.pop(name, None) or edge.EdgeShard.load(str(data_dir / name)))


def to_engine(vector):
    return edge.SparseVector(vector.indices, vector.values) if isinstance(vector, rest.SparseVector) else vector


def from_engine(vector):
    return {"indices": vector.indices, "values": vector.values} if isinstance(vector, edge.SparseVector) else vector


def create_collection(name: str, body: bytes) -> bool:
    request = rest.CreateCollection.model_validate_json(body)
    if (data_dir / name).exists():
        raise Refusal(409, f"Wrong input: Collection `{name}` already exists!")
    dense = {
        key: edge.EdgeVectorParams(size=params.size, distance=getattr(edge.Distance, params.distance.value))
        for key, params in (request.vectors or {}).items()
    }
    sparse = {key: edge.EdgeSparseVectorParams() for key in request.sparse_vectors or {}}
    (data_dir / name).mkdir(parents=True)
    config = edge.EdgeConfig(vectors=dense or None, sparse_vectors=sparse or None)
    keep_open(name, edge.EdgeShard.create(str(data_dir / name), config))
    return True


def delete_collection(name: str, _body: bytes) -> bool:
    if name in open_shards:
        open_shards.pop(name).close()
    existed = (data_dir / name).exists()
    if existed:
        shutil.rmtree(data_dir / name)
    return existed


def upsert_points(name: str, body: bytes) -> dict:
    points = [
        edge.Point(point.id, {key: to_engine(vector) for key, vector in point.vector.items()}, point.payload)
        for point in rest.PointsList.model_validate_json(body).points
    ]
    shard_of(name).update(edge.UpdateOperation.upsert_points(points))
    return {"status": "completed"}


def delete_points(name: str, body: bytes) -> dict:
    shard_of(name).update(edge.UpdateOperation.delete_points(rest.PointIdsList.model_validate_json(body).points))
    return {"status": "completed"}


def retrieve_points(name: str, body: bytes) -> list:
    request = rest.PointRequest.model_validate_json(body)
    return [
        {
            "id": str(record.id),
            "payload": record.payload,
            "vector": record.vector and {key: from_engine(vector) for key, vector in record.vector.items()},
        }
        for record in shard_of(name).retrieve(request.ids, request.with_payload, request.with_vector)
    ]


def count_points(name: str, body: bytes) -> dict:
    return {"count": shard_of(name).count(edge.CountRequest(rest.CountRequest.model_validate_json(body).exact))}


def query_points(name: str, body: bytes) -> list:
    shard = shard_of(name)
    answers = []
    for search in rest.QueryRequestBatch.model_validate_json(body).searches:
        request = edge.QueryRequest(
            limit=search.limit,
            query=edge.Query.Nearest(to_engine(search.query), using=search.using),
            with_payload=search.with_payload,
            filter=search.filter and edge.Filter(must=[edge.HasIdCondition(set(c.has_id)) for c in search.filter.must]),
            score_threshold=search.score_threshold,
            params=search.params and edge.SearchParams(hnsw_ef=search.params.hnsw_ef),
        )
        points = [{"id": str(p.id), "version": p.version, "score": p.score, "payload": p.payload} for p in shard.query(request)]
        answers.append({"points": points})
    return answers


ROUTES = {
    ("PUT", ""): create_collection,
    ("DELETE", ""): delete_collection,
    ("PUT", "/points"): upsert_points,
    ("POST", "/points/delete"): delete_points,
    ("POST", "/points"): retrieve_points,
    ("POST", "/points/count"): count_points,
    ("POST", "/points/query/batch"): query_points,
}


def answer(method: str, target: str, body: bytes) -> dict:
    url = urlsplit(target)
    if (method, url.path) == ("GET", "/"):
        return {"title": "Qdrant Edge behind a test front", "version": version("qdrant-client")}
    if (method, url.path) == ("GET", "/collections"):
        return {"result": {"collections": [{"name": path.name} for path in data_dir.iterdir()]}, "status": "ok"}
    if len(body) > MOST_BODY_BYTES:
        raise Refusal(400, f"Payload error: JSON payload ({len(body)} bytes) is larger than allowed")
    path = re.fullmatch(r"/collections/([\w-]{1,255})(/.*)?", url.path)
    route = path and ROUTES.get((method, path[2] or ""))
    if not route:
        raise Refusal(501, f"The test front does not serve {method} {url.path}")
    with engine_lock:
        result = route(path[1], body)
    if route in (upsert_points, delete_points) and parse_qs(url.query).get("wait") != ["true"]:
        result = {"status": "acknowledged"}
    return {"result": result, "status": "ok"}


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def respond(self) -> None:
        body = self.rfile.read(int(self.headers.get("content-length", 0)))
        try:
            status, reply = 200, answer(self.command, self.path, body)
        except Exception as error:
            status, reply = getattr(error, "status", 400), {"status": {"error": str(error)[:2000]}}
        encoded = json.dumps(reply).encode()
        self.send_response(status)
        self.send_header("content-type", "application/json")
        self.send_header("content-length", str(len(encoded)))
        self.end_headers()
        self.wfile.write(encoded)

    do_GET = do_PUT = do_POST = do_DELETE = respond

    def log_message(self, *_args) -> None:
        pass


server = ThreadingHTTPServer(("127.0.0.1", int(sys.argv[2])), Handler)
threading.Thread(target=server.serve_forever, daemon=True).start()
print(f"http://127.0.0.1:{server.server_port}", flush=True)
sys.stdin.read()
os._exit(0)
