"""A position as a Bayesian network, after Vomlelová and Vomlel: its graphs, junction trees and inference."""
