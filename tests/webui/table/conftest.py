from tests.webui.game.conftest import photo_of

__all__ = ["photo_of"]
