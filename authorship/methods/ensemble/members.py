"""The members of the default ensemble."""

from authorship.methods.ensemble.language_model import LanguageModel
from authorship.methods.ensemble.member import Member
from authorship.methods.ensemble.naive_bayes import ViewNaiveBayes
from authorship.methods.ensemble.svm import ViewSvm

MEMBERS: tuple[Member, ...] = (
    ViewSvm("SVM", 1.0),
    LanguageModel("letter sequences", 0.5, "characters", 4),
    LanguageModel("shape sequences", 0.3, "shape", 5),
    ViewNaiveBayes("rare words", 0.3, "words", 1, 1, smoothing=0.1, power=0.5),
    ViewNaiveBayes("word choice", 0.35, "words", 1, 1, smoothing=2.0, power=1.0),
    ViewNaiveBayes("word pairs", 0.1, "words", 2, 2, smoothing=0.3, power=0.5),
    ViewNaiveBayes("character choice", 0.15, "characters", 1, 2, smoothing=0.5, power=0.5),
    ViewNaiveBayes("shapes", 0.25, "shape", 1, 4, smoothing=0.3, power=0.25),
    ViewNaiveBayes("sentence frames", 0.1, "skeleton", 2, 3, smoothing=0.5, power=0.75),
)
