;;; The Towers of Hanoi: move every disk from peg 1 to peg 3.
(load "common")

(defvar *disks* 3)
;; SLIDES rewards each disk in its final place; FINISH rewards nothing but finishing.
(defvar *rewards* 'slides)

;; A spot is 100 times a peg, plus a height. Disk 1 is the smallest.
(defun disk (size) (if (> size *disks*) 'peg1 (named "disk" size)))
(defun final-spot (size) (+ 301 (- *disks* size)))
(loop for size from 1 to *disks* do (put (disk size) 'size size))
(defun fits_on? (disk base) (< (get disk 'size 999) (get base 'size 999)))

(def-roadmap '(table) '())
(def-object 'solver '())
(place-object 'AG 'solver 'table 0 nil
  (append '((has_spot peg1 100) (has_spot peg2 200) (has_spot peg3 300)
            (is_clear disk1) (is_clear peg2) (is_clear peg3))
          (loop for size from 1 to *disks*
                collect `(has_spot ,(disk size) ,(- (final-spot size) 200))
                collect `(rests_on ,(disk size) ,(disk (1+ size)))))
  nil)

;; Disk j is worth j (h - 1) in its final spot, where h is the height of the stack with its peg.
(defun worth (fact)
  (let ((size (and (eq (first fact) 'has_spot) (get (second fact) 'size))))
    (if (and size (eq *rewards* 'slides) (= (third fact) (final-spot size)))
        (* size (- (third fact) 300))
        0)))

(defun state-value (additions deletions level)
  (- (reduce #'+ (mapcar #'worth additions) :initial-value level)
     (reduce #'+ (mapcar #'worth deletions))))

(defvar *solved* `(has_spot disk1 ,(final-spot 1)))
(defun solved? () (believes? *solved*))
(defparameter *until* '(solved?))

(def-action 'move '(?disk ?from ?to ?old ?base)
  '((is_clear ?disk) (rests_on ?disk ?from) (is_clear ?to) (fits_on? ?disk ?to)
    (has_spot ?disk ?old) (has_spot ?to ?base))
  '((rests_on ?disk ?to) (is_clear ?from) (has_spot ?disk (+ ?base 1)))
  '((rests_on ?disk ?from) (is_clear ?to) (has_spot ?disk ?old))
  0)
(def-action 'do_nothing '() (list *solved*) '() '() 1)

;; Far enough to see the largest disk move, up to the slides' 8.
(apply #'def-beam (make-list (min 8 (expt 2 (1- *disks*))) :initial-element 4))

(defparameter *picture*
  (let* ((span (+ *disks* 2.5)) (ground (* 1.5 (+ *disks* 2)))
         (pegs (loop for peg from 1 to 3 collect (* span (- peg 0.5)))))
    `(:kind canvas :width ,(* 3 span) :height ,(+ ground (* 0.35 span))
      :lines ((:points ((0.3 ,ground) (,(- (* 3 span) 0.3) ,ground)))
              ,@(loop for x in pegs collect `(:points ((,x 1.5) (,x ,ground)))))
      :marks (,@(loop for x in pegs for label in '("PEG1" "PEG2" "PEG3, goal")
                      collect `(:label ,label :shape none :x ,x :y ,(+ ground (* 0.18 span))))
              (:when ((rests_on ?disk ?base) (has_spot ?disk ?spot)) :name ?disk
               :x (* ,span (- (floor ?spot 100) 0.5)) :y (- ,(+ ground 0.7) (* 1.5 (mod ?spot 100)))
               :width (+ 1.5 (get ?disk 'size)) :height 1.4)))))

;; How the facts and actions read in English.
(defparameter *readings*
  '(((move ?disk ?from ?to ?_old ?_base) "to move ?disk from ?from to ?to")))
