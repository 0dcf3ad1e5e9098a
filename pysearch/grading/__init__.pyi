from .api import check as check
from .api import check_text as check_text
from .assignment import Assignment as Assignment
from .judge.scoring import Tally as Tally
from .reports.report import Counterexample as Counterexample
from .reports.report import Report as Report
