"""Stands in for the runner's `serve`: runs each request as code, and replies with `result`."""


def serve(channel):
    names = {"channel": channel}
    while True:
        names["result"] = None
        try:
            exec(channel.receive(), names)
        except (MemoryError, EOFError):
            raise
        except Exception as error:
            names["result"] = f"{type(error).__name__}: {error}"
        channel.send(repr(names["result"]).encode())
