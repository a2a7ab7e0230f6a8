"""What lessons 15, 15b and 15c call, to make sense of a table that we have never seen.

The modelling is in those notebooks. These are the chores around it, which are long and
have little to do with regression, so they live in the package ``own_data``.
"""

from own_data import figures
from own_data.cleaning import Cleaner
from own_data.effects import (
    adjusters,
    against_reference,
    curved,
    design,
    find_clusters,
    in_words,
)
from own_data.estimators import CarryForward, InOwnUnits
from own_data.gaps import clues_for_gaps, draw_gaps, missing_together
from own_data.judging import leads, ranked, verdict
from own_data.novelty import unfamiliar, warnings_for
from own_data.ranges import prediction_intervals
from own_data.report import digits, preview, show, write_report
from own_data.robust import degrees_of_freedom, regressors, robust_variance, shifts
from own_data.saving import retire, save_model, save_predictions
from own_data.screening import find_leaks, strengths
from own_data.settings import load, load_new, require_target, results_folder, source_name
from own_data.splitting import Plan
from own_data.tidying import mend, names_in, quantities, tidy
