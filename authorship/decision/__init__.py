"""From scores to answers: validation, calibration, strangers, thresholds and metrics."""
