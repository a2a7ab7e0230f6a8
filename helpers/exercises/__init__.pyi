from .checking import check as check
from .checking import find as find
from .checking import hint as hint
from .kinds import Choice as Choice
from .kinds import Plot as Plot
from .kinds import Task as Task
from .kinds import Value as Value
from .tables import Table as Table
