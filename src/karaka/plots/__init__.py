"""Training curves and attention heat maps, as Matplotlib figures. They need the `plots` extra."""

from karaka.errors import require_extra

require_extra("plots", "matplotlib")
