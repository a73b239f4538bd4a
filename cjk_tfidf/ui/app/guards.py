"""Only the browser that was given the address may read the text or change the work."""

from secrets import compare_digest

from flask import Flask, Response, request

LOOPBACK = "127.0.0.1"
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",  # each page has the rest of its policy within it
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def guard(app: Flask, token: str) -> None:
    """The token goes in each address, not in a cookie, which every other port of this machine would get too."""

    @app.before_request
    def check() -> Response | None:
        port, host = request.environ["SERVER_PORT"], request.headers.get("Host", "")
        is_ours = host in (f"{LOOPBACK}:{port}", f"localhost:{port}")  # or a site has pointed its own name here
        from_ours = request.headers.get("Origin", f"http://{host}") == f"http://{host}"
        if is_ours and from_ours and compare_digest(request.args.get("token", "").encode(), token.encode()):
            return None
        return Response("Open the address that cjk-tfidf explore printed.\n", 403, mimetype="text/plain")

    @app.after_request
    def restrict(response: Response) -> Response:
        response.headers.update(_HEADERS)
        return response
