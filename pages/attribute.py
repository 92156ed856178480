from pages.shared import opening

saved = opening.on_model("Attribute")

# Imported only once there is a model, so that the way to get one shows at once.
from pages.sections.attribute import ways  # noqa: E402

ways.show(saved.id)
