// Quizzes and solutions. Each function takes a node, and `render`, which sets any data within it.

#import "common.typ": *

#let kinds = (:)
