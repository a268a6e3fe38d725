import argparse
import ipaddress

from coreframe.cli.options import add_pipeline_options, load_pipeline, positive, probability, say
from coreframe.errors import UsageError
from coreframe.storage import read


def _port(value: str) -> int:
    if not value.isdecimal() or int(value) > 65535:
        raise argparse.ArgumentTypeError(f"'{value}' is not a port from 0 to 65535")
    return int(value)


def configure(parser: argparse.ArgumentParser) -> None:
    add_pipeline_options(parser)
    server = parser.add_argument_group("server")
    server.add_argument("--host", default="127.0.0.1", help="where to listen (default: 127.0.0.1)")
    server.add_argument(
        "--port", type=_port, default=5000, help="default: 5000; 0 takes a free one"
    )
    server.add_argument(
        "--max-request",
        metavar="MB",
        type=positive,
        default=64,
        help="refuse larger requests (default: 64)",
    )
    suggestions = parser.add_argument_group("suggestions")
    suggestions.add_argument(
        "--min-score", metavar="P", type=probability, default=0.0, help="drop links below P"
    )
    suggestions.add_argument(
        "--label", default="coreference", help="the value of a relation (default: coreference)"
    )
    suggestions.add_argument(
        "--mention-layer", metavar="LAYER", help="the spans for a relation layer that joins any"
    )


def run(args: argparse.Namespace) -> int:
    from waitress.server import create_server

    from coreframe.inception.recommender import Recommender
    from coreframe.inception.server import create_app

    pipeline = load_pipeline(args)
    limit = args.max_request * 2**20
    app = create_app(Recommender(pipeline, args.min_score, args.label, args.mention_layer), limit)
    try:
        # The application's refusal names the remedy. This one stops a flood before it is stored.
        server = create_server(app, host=args.host, port=args.port, max_request_body_size=2 * limit)
    except (OSError, ValueError) as error:
        raise UsageError(
            f"cannot listen on {args.host}:{args.port} ({error}); choose another --host or --port"
        ) from None
    if pipeline.pack.example:
        # Models load on first use, which should not be within INCEpTION's timeout.
        pipeline(next(read(pipeline.pack.example)))
    addresses = getattr(server, "effective_listen", None)
    for host, port in addresses or [(server.effective_host, server.effective_port)]:
        address = ipaddress.ip_address(host)
        say(f"listening on http://{f'[{host}]' if address.version == 6 else host}:{port}")
        if not address.is_loopback:
            say("the protocol has no authentication: anyone who reaches this address can use it")
    server.run()
    return 0
