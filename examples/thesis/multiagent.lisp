;;; Multiagent: each agent makes for its own goal on a grid, and sees only the cells next to it.
;;; One that has arrived stays there, in the way of the others.
(load "common")

(defvar *side* 6)
(defvar *agents* 4)
(defvar *blocked* 10)
(assert (<= (+ *blocked* (* 2 *agents*)) (* *side* *side*)))

(def-grid *side*)

(defun sample (count items)
  (loop repeat count collect (let ((item (any-of items))) (setq items (remove item items)) item)))

(defun can-reach (start goal walls)
  (let ((seen (cons start walls)) (frontier (list start)))
    (loop while frontier
          do (dolist (next (neighbours (pop frontier)))
               (unless (member next seen) (push next seen) (push next frontier))))
    (member goal seen)))

(defvar *blocked-points*)
(defvar *starts*)
(defvar *goals*)

;; A uniform layout, among those in which each goal can be reached with the others parked on theirs.
(loop do (setq *blocked-points* (sample *blocked* (grid-cells *side*)))
         (let ((free (set-difference (grid-cells *side*) *blocked-points*)))
           (setq *starts* (sample *agents* free) *goals* (sample *agents* free)))
      until (loop for start in *starts* for goal in *goals*
                  always (and (not (eq start goal))
                              (can-reach start goal (append *blocked-points* (remove goal *goals*))))))

(defvar *agent-array* (coerce (loop for number from 1 to *agents* collect (named "ag" number)) 'vector))
(loop for agent across *agent-array* for start in *starts* for goal in *goals*
      do (put agent 'goal goal)
         (place-object agent 'agent start 0 nil nil nil))

(defun reward_at? (agent point otherwise) (if (eq point (get agent 'goal)) 10 otherwise))

;; The first parameter is the agent that acts.
(def-action 'walk '(?agent ?from ?to)
  '((is_at ?agent ?from) (is_adjacent_to ?from ?to) (not (is_occupied ?to)))
  '((is_at ?agent ?to) (is_occupied ?to)) '((is_at ?agent ?from) (is_occupied ?from))
  '(reward_at? ?agent ?to 0))
(def-action 'stay_put '(?agent ?place) '((is_at ?agent ?place)) '() '() '(reward_at? ?agent ?place -1))
(def-beam 4 4 3 2)

(defun solved? () (every #'eq *here* *goals*))

;; Each agent has a colour, and so has the flag at its goal.
(defun colour (number) (nth (mod number 6) '(royalblue chocolate seagreen mediumorchid teal palevioletred)))
(defparameter *looks*
  (loop for agent across *agent-array* for number from 0 collect `(,agent :color ,(colour number))))
(defparameter *picture*
  `(:marks ,(loop for agent across *agent-array* for goal in *goals* for number from 0
                  collect `(:name ,(format nil "goal of ~a" agent) :at ,goal :icon "⚑" :shape none :color ,(colour number)))
    :legend ((:name "an agent's goal" :icon "⚑" :shape none :color gray))))

;; How the facts and actions read in English.
(defparameter *readings*
  '(((walk ?_agent ?from ?to) "to walk from ?from to ?to")
    ((stay_put ?_agent ?place) "to stay at ?place")))
