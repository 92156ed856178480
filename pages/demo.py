from pages.shared import current, opening

saved = opening.on_model("Demo", for_demo=True)

# Imported only once there is a model, so that the way to get one shows at once.
from pages.sections.demo import game, setting_up  # noqa: E402

if current.unseen(saved.id).empty:
    setting_up.offer_training(saved)
else:
    game.show(saved.id)
