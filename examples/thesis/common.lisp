;;; What the thesis's worlds share.

(defun named (&rest parts) (intern (string-upcase (format nil "~{~a~}" parts))))

(defun believes? (literal) (eq (evalFunctionPredicate literal) t))

;; An action of one tick that does just what the agent expects.
(defun def-action (name pars preconds adds deletes value)
  (let ((actual (named name ".actual")))
    (set name (make-op :name name :pars pars :preconds preconds :value value :time-required 1
                       :effects (append adds (mapcar (lambda (fact) (list 'not fact)) deletes))))
    (set actual (make-op.actual :name actual :pars pars :startconds preconds
                                :stopconds '((> (elapsed_time?) 1)) :adds adds :deletes deletes))
    (setq *operators* (append *operators* (list name)))))

(defun def-beam (&rest widths)
  (setq *search-beam* (mapcar (lambda (width) (cons width *operators*)) widths)))

;; A square grid, whose points are named by row and column.
(defun cell (row column) (named "p" row "-" column))

(defun grid-cells (side)
  (loop for row from 1 to side append (loop for column from 1 to side collect (cell row column))))

(defun def-grid (side)
  (flet ((road (name cells) (cons name (cdr (loop for each in cells append (list 1 each))))))
    (def-roadmap (grid-cells side)
      (loop for i from 1 to side
            collect (road (named "row" i) (loop for j from 1 to side collect (cell i j)))
            collect (road (named "column" i) (loop for j from 1 to side collect (cell j i)))))))

(defun neighbours (point) (mapcar #'second (get point 'next)))

(defun any-of (items) (nth (random (length items)) items))
