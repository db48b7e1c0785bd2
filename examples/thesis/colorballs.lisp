;;; Colorballs: find the balls on a grid, and put each in the corner that has its colour.
;;; Nothing rewards exploring. A ball is seen only from its own cell.
(load "common")

(defvar *side* 4)
(defvar *balls* 1)

(def-grid *side*)
(defvar *bins* `((red ,(cell 1 1)) (blue ,(cell 1 *side*))
                 (green ,(cell *side* 1)) (purple ,(cell *side* *side*))))

(def-object 'robot '())
(place-object 'AG 'robot (cell (ceiling *side* 2) (ceiling *side* 2)) 0 nil
  (append `((has_left AG ,*balls*))
          (loop for (colour corner) in *bins* collect `(has_bin ,corner ,colour))
          (loop for point in (grid-cells *side*)
                append (loop for other in (neighbours point) collect `(is_next_to ,point ,other))))
  nil)

(defparameter *looks* '((robot :icon "🤖")))

(let ((free (set-difference (grid-cells *side*) (mapcar #'second *bins*))))
  (loop for number from 1 to *balls*
        do (let ((ball (named "ball" number)) (place (any-of free)) (colour (first (any-of *bins*))))
             (push `(,ball :shape circle :color ,colour) *looks*)
             (place-object ball 'ball place 0 nil `((has_colour ,ball ,colour)) nil))))

(def-action 'walk '(?from ?to) '((is_at AG ?from) (is_next_to ?from ?to))
  '((is_at AG ?to)) '((is_at AG ?from)) 0)
(def-action 'pick_up '(?ball ?place) '((is_at AG ?place) (is_at ?ball ?place) (ball ?ball))
  '((holds AG ?ball)) '((is_at ?ball ?place)) 100)
(def-action 'put_down '(?ball ?colour ?place ?left)
  '((holds AG ?ball) (has_colour ?ball ?colour) (is_at AG ?place) (has_bin ?place ?colour) (has_left AG ?left))
  '((has_left AG (- ?left 1))) '((holds AG ?ball) (has_left AG ?left)) 100)
(def-action 'announce_success '() '((has_left AG 0) (not (is_done AG))) '((is_done AG)) '() 100)
(def-beam 4 4 4)

(defun state-value (additions deletions level) 0)
(defun solved? () (believes? '(is_done AG)))
(defparameter *until* '(solved?))

;; What is drawn on the grid, besides whatever is at a place.
(defparameter *picture*
  '(:marks ((:when ((has_bin ?place ?colour)) :at ?place :shape square :color ?colour :label "bin")
            (:when ((holds AG ?ball) (is_at AG ?place)) :at ?place :name ?ball))))

;; How the facts and actions read in English.
(defparameter *readings*
  '(((has_left ?agent ?count) "?agent has ?count balls left")
    ((has_bin ?place ?colour) "?place has the ?colour bin")
    ((pick_up ?ball ?_place) "to pick up ?ball")
    ((put_down ?ball ?_colour ?place ?_left) "to put down ?ball at ?place")))
