from . import figures
from .cleaning import Cleaner
from .effects import (
    adjusters,
    against_reference,
    clues_for_gaps,
    curved,
    design,
    find_clusters,
    in_words,
)
from .estimators import CarryForward, InOwnUnits
from .judging import leads, ranked, verdict
from .novelty import unfamiliar, warnings_for
from .ranges import prediction_intervals
from .report import digits, preview, show, write_report
from .robust import degrees_of_freedom, regressors, robust_variance, shifts
from .saving import retire, save_model, save_predictions
from .screening import find_leaks, strengths
from .settings import load, load_new, require_target, results_folder, source_name
from .splitting import Plan
from .tidying import mend, names_in, quantities, tidy
