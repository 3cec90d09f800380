"""Which words are borrowed, and from whom."""

from etymon.tasks.loans.finding import find_loans
from etymon.tasks.loans.result import Contact, Layer, Loan, Loans

__all__ = ["Contact", "Layer", "Loan", "Loans", "find_loans"]
