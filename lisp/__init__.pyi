from .common import load as load
from .errors import Error as Error
from .errors import LispError as LispError
from .errors import Notice as Notice
from .errors import ReadError as ReadError
from .errors import TreeError as TreeError
