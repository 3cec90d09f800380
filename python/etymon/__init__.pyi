from . import _core as _core
from . import io as io
from .errors import InputError as InputError
from .version import __version__ as __version__
from .wordlist import Form as Form
from .wordlist import Membership as Membership
from .wordlist import Note as Note
from .wordlist import Wordlist as Wordlist
