"""`from karaka.allennlp import Predictor`, in place of AllenNLP's."""

from karaka.integrations.allennlp import Predictor

__all__ = ["Predictor"]
