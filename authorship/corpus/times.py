from authorship.corpus.readers.common.times import no_times, parse_times

__all__ = ["no_times", "parse_times"]
