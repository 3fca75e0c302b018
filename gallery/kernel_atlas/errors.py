"""The error whose cause and cure lie with the user."""

from kernel_atlas.i18n import translate


class InputError(ValueError):
    """Carries one `Message`. The command prints it as a line, with no traceback."""

    def __str__(self) -> str:
        return translate(self.args[0])
