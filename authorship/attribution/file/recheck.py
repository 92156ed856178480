"""The test of the reference population, for a model that was trained before there was one."""

from dataclasses import replace

import numpy as np

from authorship.attribution.trained import Trained
from authorship.decision.findings import Abstention
from authorship.decision.predictions import Predictions
from authorship.decision.reference_fit import ReferenceFit
from authorship.decision.writer_profiles import WriterProfiles, by_writer


def rechecked(model: Trained) -> Trained:
    """The suspects who fail it get no name until the model is retrained. All else stays."""
    population, suspects = model.population, model.population.suspects
    checked_by_kind = model.profile is not None and len(population) == suspects
    if population.cohorts is not None or checked_by_kind or not population.measures_strangers:
        return model
    # The file does not say who came with the suspects, but a reference given apart follows all their rows.
    firsts = np.unique(model.writers, return_index=True)[1]
    apart = firsts > np.flatnonzero(model.writers < suspects).max()
    fit = ReferenceFit.of(
        WriterProfiles.of(by_writer(model.texts, model.writers)), suspects, apart.astype(int), model.periods
    )
    alone = population.alone | np.pad(~fit.fits, (0, len(population) - suspects))

    def withheld(record: Predictions) -> Predictions:
        findings = record.findings
        untested = np.where(findings.tested & alone[record.candidates], Abstention.ALONE, findings.untested)
        return replace(record, findings=replace(findings, untested=untested.astype(np.int8)))

    return replace(
        model,
        population=replace(population, alone=alone),
        out_of_fold=withheld(model.out_of_fold),
        out_of_fold_by_size=tuple(map(withheld, model.out_of_fold_by_size)),
    )
