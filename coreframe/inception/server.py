"""INCEpTION's external recommender protocol, as a WSGI application."""

from __future__ import annotations

import threading
from typing import Any

from flask import Flask, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from coreframe.errors import CoreframeError, InputError
from coreframe.inception.recommender import Query, Recommender

_REQUIRED = object()
_ANCHORING = ("characters", "singleToken", "tokens", "sentences")


def create_app(recommender: Recommender, max_bytes: int) -> Flask:
    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = max_bytes
    # Annotators need not be thread-safe.
    turn = threading.Lock()

    @app.get("/")
    def describe() -> ResponseReturnValue:
        return {"service": "coreframe", "language": recommender.pipeline.spec.language}

    @app.post("/predict")
    def predict() -> ResponseReturnValue:
        query = _query(_body())
        with turn:
            return {"document": recommender.predict(query)}

    @app.post("/train")
    def train() -> ResponseReturnValue:
        """The model does not change while it serves, and INCEpTION counts a refusal as a fault."""
        _field(_body(), "documents", list)
        return "", 204

    @app.errorhandler(CoreframeError)
    def refuse(error: CoreframeError) -> ResponseReturnValue:
        return {"error": str(error)}, 400

    @app.errorhandler(HTTPException)
    def explain(error: HTTPException) -> ResponseReturnValue:
        limit = f"the request is over the limit of {max_bytes:,} bytes; raise --max-request"
        return {"error": limit if error.code == 413 else error.description}, error.code or 500

    return app


def _body() -> Any:
    try:
        body = request.get_json(force=True, silent=True)
    except RecursionError:
        body = None
    if not isinstance(body, dict):
        raise InputError("the request must be a JSON object")
    return body


def _field(body: Any, path: str, kind: type, default: Any = _REQUIRED) -> Any:
    value = body
    for key in path.split("."):
        value = value.get(key) if isinstance(value, dict) else None
    if value is None and default is not _REQUIRED:
        return default
    if not isinstance(value, kind):
        raise InputError(f"the request needs {path}, of type {kind.__name__}")
    return value


def _query(body: Any) -> Query:
    anchoring = _field(body, "metadata.anchoringMode", str, "tokens")
    if anchoring not in _ANCHORING:
        raise InputError(f"metadata.anchoringMode must be one of: {', '.join(_ANCHORING)}")
    span = None
    if _field(body, "metadata.range", dict, None):
        span = _field(body, "metadata.range.begin", int), _field(body, "metadata.range.end", int)
    return Query(
        typesystem=_field(body, "typeSystem", str),
        xmi=_field(body, "document.xmi", str),
        layer=_field(body, "metadata.layer", str),
        feature=_field(body, "metadata.feature", str),
        anchoring=anchoring,
        cross_sentence=_field(body, "metadata.crossSentence", bool, True),
        # INCEpTION's undefined range is -1 to -1.
        range=span if span and span[1] >= 0 else None,
    )
