struct Slow{}; struct Fast{}; int pick(Slow){return 1;} int pick(Fast){return 2;}
