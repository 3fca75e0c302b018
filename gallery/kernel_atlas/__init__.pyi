from . import datasets as datasets
from .display import show as show
from .i18n import set_language as set_language
from .tables import Table as Table
