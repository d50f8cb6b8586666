"""The shapes of requests and answers. `python -m webui.schema` writes the scripts' types."""
