"""The cases that have usual names, and the sets of states that people practise."""
